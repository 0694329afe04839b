<?xml version="1.0" encoding="UTF-8"?>
<ontology name="linux-sound" lang="en" target="sound">
  <concept id="computer" label="computer">
    <concept id="operating-system" label="operating system">
      <concept id="linux" label="Linux">
        <term>kernel</term>
        <concept id="sound" label="sound">
          <term>audio</term>
          <term>ALSA</term>
          <concept id="codec" label="codec"/>
          <concept id="mixer" label="mixer"/>
          <concept id="pcm" label="PCM"/>
          <concept id="sound-card" label="sound card"/>
        </concept>
        <concept id="networking" label="networking"/>
        <concept id="file-system" label="file system"/>
      </concept>
    </concept>
  </concept>
</ontology>
