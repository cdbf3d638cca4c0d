<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="courtyard" tilewidth="32" tileheight="32" tilecount="4" columns="4">
 <image source="courtyard.png" width="128" height="32"/>
 <tile id="1" type="Stone"/>
 <tile id="2" type="Stone">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="Crate">
  <properties>
   <property name="durability" type="float" value="5"/>
   <property name="height" type="float" value="1.1"/>
   <property name="protection" type="float" value="40"/>
  </properties>
 </tile>
</tileset>
