<?xml version="1.0" encoding="UTF-8"?>
<!-- No frames, menus, key bindings or mouse bindings, so that nobody can reach a terminal from the room. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <desktops><number>1</number></desktops>
  <keyboard/>
  <mouse/>
  <applications>
    <application class="*"><decor>no</decor><focus>yes</focus></application>
  </applications>
</openbox_config>
