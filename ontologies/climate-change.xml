<?xml version="1.0" encoding="UTF-8"?>
<!-- Climate change, reached from science and from the environment: a topic with two knowledge paths. -->
<ontology name="climate-change" lang="en" target="climate-change">
  <concept id="science" label="science">
    <term lang="ru">наука</term>
    <term lang="zh">科学</term>
    <concept id="earth-science" label="earth science">
      <term>geoscience</term>
      <term lang="ru">науки о Земле</term>
      <term lang="zh">地球科学</term>
      <concept id="climate" label="climate" relation="part-of">
        <term>climatology</term>
        <term lang="ru">климат</term>
        <term lang="ru">климатология</term>
        <term lang="zh">气候</term>
        <term lang="zh">气候学</term>
        <concept id="climate-change" label="climate change" relation="part-of">
          <term>global warming</term>
          <term>climate crisis</term>
          <not>business climate</not>
          <not>investment climate</not>
          <not>climate control</not>
          <term lang="ru">изменение климата</term>
          <term lang="ru">глобальное потепление</term>
          <not lang="ru">инвестиционный климат</not>
          <not lang="ru">климат-контроль</not>
          <term lang="zh">气候变化</term>
          <term lang="zh">全球变暖</term>
          <not lang="zh">汽车空调</not>
          <concept id="greenhouse" label="greenhouse effect" relation="part-of">
            <term>radiative forcing</term>
            <term lang="ru">парниковый эффект</term>
            <term lang="zh">温室效应</term>
            <term lang="zh">辐射强迫</term>
            <concept id="gases" label="greenhouse gas" relation="has-a">
              <term>carbon emissions</term>
              <term>CO2 emissions</term>
              <term>carbon footprint</term>
              <term lang="ru">парниковый газ</term>
              <term lang="ru">выбросы углекислого газа</term>
              <term lang="ru">углеродный след</term>
              <term lang="zh">温室气体</term>
              <term lang="zh">碳排放</term>
              <term lang="zh">碳足迹</term>
            </concept>
          </concept>
          <concept id="impacts" label="climate impact" relation="part-of">
            <term>sea level rise</term>
            <term>ocean acidification</term>
            <term>glacier retreat</term>
            <term>permafrost thaw</term>
            <term lang="ru">повышение уровня моря</term>
            <term lang="ru">закисление океана</term>
            <term lang="ru">таяние ледников</term>
            <term lang="zh">海平面上升</term>
            <term lang="zh">海洋酸化</term>
            <term lang="zh">冰川退缩</term>
          </concept>
          <concept id="models" label="climate model" relation="has-a">
            <term>climate sensitivity</term>
            <term>IPCC</term>
            <term lang="ru">климатическая модель</term>
            <term lang="ru">МГЭИК</term>
            <term lang="zh">气候模式</term>
            <term lang="zh">气候敏感度</term>
          </concept>
          <concept id="policy" label="climate policy" relation="has-a">
            <term>Paris Agreement</term>
            <term>Kyoto Protocol</term>
            <term>carbon tax</term>
            <term>net zero</term>
            <term>decarbonisation</term>
            <term>decarbonization</term>
            <term lang="ru">климатическая политика</term>
            <term lang="ru">Парижское соглашение</term>
            <term lang="ru">Киотский протокол</term>
            <term lang="ru">углеродная нейтральность</term>
            <term lang="zh">巴黎协定</term>
            <term lang="zh">京都议定书</term>
            <term lang="zh">碳中和</term>
            <term lang="zh">碳达峰</term>
          </concept>
        </concept>
      </concept>
      <concept id="weather" label="weather forecast" relation="part-of">
        <term lang="ru">прогноз погоды</term>
        <term lang="zh">天气预报</term>
      </concept>
      <concept id="geology" label="geology" relation="part-of">
        <term lang="ru">геология</term>
        <term lang="zh">地质学</term>
      </concept>
    </concept>
  </concept>
  <concept id="environment" label="environment">
    <term>ecology</term>
    <term lang="ru">окружающая среда</term>
    <term lang="ru">экология</term>
    <term lang="zh">环境保护</term>
    <term lang="zh">生态</term>
    <concept id="waste" label="recycling" relation="part-of">
      <term lang="ru">переработка отходов</term>
      <term lang="zh">垃圾分类</term>
    </concept>
  </concept>
  <link parent="environment" child="climate-change" relation="part-of"/>
</ontology>
