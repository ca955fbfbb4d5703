<MPCDI profile="2d"><display><buffer xResolution="1600" yResolution="600"><region id="left" xResolution="800" yResolution="600" x="0" y="0" xSize="0.5" ySize="1"/></buffer></display></MPCDI>
