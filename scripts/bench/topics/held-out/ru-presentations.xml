<?xml version="1.0" encoding="UTF-8"?>
<ontology name="ru-presentations" lang="en" target="presentation">
  <concept id="software" label="software">
    <term lang="ru">программа</term>
    <concept id="office-suite" label="office suite">
      <term>LibreOffice</term>
      <concept id="presentation" label="presentation">
        <term>Impress</term>
        <term lang="ru">презентация</term>
        <concept id="slide" label="slide">
          <term lang="ru">слайд</term>
        </concept>
        <concept id="slide-show" label="slide show">
          <term lang="ru">демонстрация</term>
        </concept>
        <concept id="animation" label="animation">
          <term lang="ru">анимация</term>
        </concept>
      </concept>
      <concept id="spreadsheet" label="spreadsheet">
        <term lang="ru">электронная таблица</term>
      </concept>
      <concept id="word-processor" label="word processor">
        <term lang="ru">текстовый документ</term>
      </concept>
    </concept>
  </concept>
</ontology>
