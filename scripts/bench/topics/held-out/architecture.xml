<?xml version="1.0" encoding="UTF-8"?>
<ontology name="architecture" lang="en" target="architecture">
  <concept id="culture" label="culture">
    <concept id="art" label="art">
      <concept id="architecture" label="architecture">
        <term>architect</term>
        <term>building</term>
        <concept id="cathedral" label="cathedral"/>
        <concept id="castle" label="castle"/>
        <concept id="palace" label="palace"/>
        <concept id="tower" label="tower"/>
        <concept id="bridge" label="bridge"/>
      </concept>
      <concept id="painting" label="painting"/>
      <concept id="music" label="music"/>
    </concept>
  </concept>
</ontology>
