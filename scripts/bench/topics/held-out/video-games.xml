<?xml version="1.0" encoding="UTF-8"?>
<ontology name="video-games" lang="en" target="video-game">
  <concept id="recreation" label="recreation">
    <concept id="game" label="game">
      <concept id="video-game" label="video game">
        <term>computer game</term>
        <term>gameplay</term>
        <concept id="game-console" label="game console">
          <term>Nintendo</term>
          <term>PlayStation</term>
        </concept>
        <concept id="arcade-game" label="arcade game"/>
      </concept>
      <concept id="board-game" label="board game"/>
      <concept id="card-game" label="card game"/>
    </concept>
  </concept>
</ontology>
