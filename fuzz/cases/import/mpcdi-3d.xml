<MPCDI profile="3d" version="2.0"><display><buffer id="0"><region id="east" xResolution="800" yResolution="600"><frustum>
<yaw>90</yaw><pitch>0</pitch><roll>0</roll><leftAngle>-45</leftAngle><rightAngle>45</rightAngle><downAngle>0</downAngle><upAngle>45</upAngle>
</frustum></region></buffer></display></MPCDI>
