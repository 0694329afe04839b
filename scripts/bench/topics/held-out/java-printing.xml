<?xml version="1.0" encoding="UTF-8"?>
<ontology name="java-printing" lang="en" target="printing">
  <concept id="computer" label="computer">
    <concept id="programming" label="programming">
      <concept id="java" label="Java">
        <term>JDK</term>
        <concept id="printing" label="printing">
          <term>printer</term>
          <concept id="print-job" label="print job"/>
          <concept id="print-service" label="print service"/>
          <concept id="page-format" label="page format"/>
        </concept>
        <concept id="sound" label="sound"/>
        <concept id="database" label="database"/>
      </concept>
    </concept>
  </concept>
</ontology>
