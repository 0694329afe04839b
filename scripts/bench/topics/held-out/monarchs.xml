<?xml version="1.0" encoding="UTF-8"?>
<ontology name="monarchs" lang="en" target="monarch">
  <concept id="history" label="history">
    <concept id="british-history" label="British history">
      <concept id="monarch" label="monarch">
        <term>King of England</term>
        <term>Queen of England</term>
        <concept id="coronation" label="coronation"/>
        <concept id="throne" label="throne"/>
        <concept id="reign" label="reign"/>
      </concept>
      <concept id="prime-minister" label="prime minister"/>
      <concept id="parliament" label="parliament"/>
    </concept>
  </concept>
</ontology>
