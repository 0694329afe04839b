<?xml version="1.0" encoding="UTF-8"?>
<!-- Chess. Its words are mostly everyday ones (king, opening, check), so the terms are phrases that only chess uses. -->
<ontology name="chess" lang="en" target="chess">
  <concept id="games" label="games">
    <term lang="ru">игры</term>
    <term lang="zh">游戏</term>
    <concept id="board-game" label="board game">
      <term lang="ru">настольная игра</term>
      <term lang="zh">棋类</term>
      <term lang="zh">棋盘游戏</term>
      <concept id="chess" label="chess">
        <term>chessboard</term>
        <term>checkmate</term>
        <not>musical</not>
        <not>Chess Records</not>
        <term lang="ru">шахматы</term>
        <term lang="ru">шахматный</term>
        <term lang="ru">шахматист</term>
        <not lang="ru">мюзикл</not>
        <term lang="zh">国际象棋</term>
        <term lang="zh">西洋棋</term>
        <not lang="zh">音乐剧</not>
        <concept id="pieces" label="chess piece" relation="has-a">
          <term>kingside castling</term>
          <term>en passant</term>
          <term>pawn promotion</term>
          <term lang="ru">шахматная фигура</term>
          <term lang="ru">ферзь</term>
          <term lang="ru">ладья</term>
          <term lang="ru">рокировка</term>
          <term lang="zh">王车易位</term>
          <term lang="zh">吃过路兵</term>
        </concept>
        <concept id="opening" label="chess opening" relation="part-of">
          <term>Sicilian Defence</term>
          <term>Sicilian Defense</term>
          <term>Queen's Gambit</term>
          <term>Ruy Lopez</term>
          <term lang="ru">шахматный дебют</term>
          <term lang="ru">сицилианская защита</term>
          <term lang="ru">ферзевый гамбит</term>
          <term lang="zh">西西里防御</term>
          <term lang="zh">后翼弃兵</term>
          <term lang="zh">西班牙开局</term>
        </concept>
        <concept id="middlegame" label="middlegame" relation="part-of">
          <term>discovered check</term>
          <term>pawn structure</term>
          <term lang="ru">миттельшпиль</term>
          <term lang="ru">вскрытый шах</term>
          <term lang="ru">пешечная структура</term>
          <term lang="zh">兵形结构</term>
          <term lang="zh">闪将</term>
        </concept>
        <concept id="endgame" label="chess endgame" relation="part-of">
          <term>rook ending</term>
          <term>zugzwang</term>
          <term lang="ru">эндшпиль</term>
          <term lang="ru">ладейное окончание</term>
          <term lang="ru">цугцванг</term>
          <term lang="zh">车兵残局</term>
          <term lang="zh">逼和</term>
        </concept>
        <concept id="competition" label="chess tournament" relation="has-a">
          <term>chess grandmaster</term>
          <term>FIDE rating</term>
          <term>Chess Olympiad</term>
          <term lang="ru">шахматный турнир</term>
          <term lang="ru">гроссмейстер</term>
          <term lang="ru">ФИДЕ</term>
          <term lang="zh">国际棋联</term>
          <term lang="zh">国际象棋特级大师</term>
        </concept>
        <concept id="engine" label="chess engine" relation="has-a">
          <term>computer chess</term>
          <term lang="ru">шахматный движок</term>
          <term lang="ru">шахматная программа</term>
          <term lang="zh">国际象棋引擎</term>
        </concept>
      </concept>
      <concept id="draughts" label="draughts">
        <term>checkers</term>
        <term lang="ru">шашки</term>
        <term lang="zh">跳棋</term>
      </concept>
      <concept id="backgammon" label="backgammon">
        <term lang="ru">нарды</term>
        <term lang="zh">双陆棋</term>
      </concept>
    </concept>
    <concept id="video-game" label="video game">
      <term lang="ru">видеоигра</term>
      <term lang="zh">电子游戏</term>
    </concept>
  </concept>
  <concept id="sport" label="sport">
    <term lang="ru">спорт</term>
    <term lang="zh">体育</term>
    <concept id="football" label="football">
      <term lang="ru">футбол</term>
      <term lang="zh">足球</term>
    </concept>
  </concept>
  <link parent="sport" child="chess" relation="is-a"/>
</ontology>
