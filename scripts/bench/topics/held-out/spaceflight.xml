<?xml version="1.0" encoding="UTF-8"?>
<ontology name="spaceflight" lang="en" target="spaceflight">
  <concept id="technology" label="technology">
    <concept id="transport" label="transport">
      <concept id="spaceflight" label="spaceflight">
        <term>spacecraft</term>
        <term>NASA</term>
        <concept id="rocket" label="rocket"/>
        <concept id="astronaut" label="astronaut"/>
        <concept id="space-probe" label="space probe"/>
        <concept id="space-station" label="space station"/>
        <concept id="space-shuttle" label="Space Shuttle"/>
      </concept>
      <concept id="aviation" label="aviation"/>
      <concept id="railway" label="railway"/>
    </concept>
  </concept>
</ontology>
