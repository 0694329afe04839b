<?xml version="1.0" encoding="UTF-8"?>
<ontology name="philosophy" lang="en" target="philosophy">
  <concept id="culture" label="culture">
    <concept id="humanities" label="humanities">
      <concept id="philosophy" label="philosophy">
        <term>philosopher</term>
        <concept id="ethics" label="ethics"/>
        <concept id="metaphysics" label="metaphysics"/>
        <concept id="epistemology" label="epistemology"/>
        <concept id="logic" label="logic"/>
      </concept>
      <concept id="history" label="history"/>
      <concept id="literature" label="literature"/>
    </concept>
  </concept>
</ontology>
