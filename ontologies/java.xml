<?xml version="1.0" encoding="UTF-8"?>
<!-- Java, the programming language: not the island, and not the coffee. -->
<ontology name="java" lang="en" target="java">
  <concept id="computer" label="computer">
    <term>computing</term>
    <term>computer science</term>
    <term>information technology</term>
    <term lang="ru">компьютер</term>
    <term lang="ru">информатика</term>
    <term lang="ru">информационные технологии</term>
    <term lang="zh">计算机</term>
    <term lang="zh">电脑</term>
    <term lang="zh">信息技术</term>

    <concept id="programming" label="programming" relation="part-of">
      <term>programming language</term>
      <term>software development</term>
      <term>source code</term>
      <term>compiler</term>
      <term lang="ru">программирование</term>
      <term lang="ru">язык программирования</term>
      <term lang="ru">исходный код</term>
      <term lang="ru">компилятор</term>
      <term lang="zh">编程</term>
      <term lang="zh">程序设计</term>
      <term lang="zh">软件开发</term>
      <term lang="zh">源代码</term>
      <term lang="zh">编译器</term>

      <concept id="java" label="Java">
        <term>Java language</term>
        <term>Java programming</term>
        <term>Java SE</term>
        <term lang="ru">язык Java</term>
        <term lang="ru">джава</term>
        <term lang="zh">Java语言</term>
        <term lang="zh">Java编程</term>
        <not>island</not>
        <not>Indonesia</not>
        <not>Javanese</not>
        <not>volcano</not>
        <not>coffee</not>
        <not>espresso</not>
        <not>arabica</not>
        <not lang="ru">остров</not>
        <not lang="ru">Индонезия</not>
        <not lang="ru">вулкан</not>
        <not lang="ru">кофе</not>
        <not lang="zh">爪哇岛</not>
        <not lang="zh">印度尼西亚</not>
        <not lang="zh">火山</not>
        <not lang="zh">咖啡</not>

        <concept id="jvm" label="JVM" relation="part-of">
          <term>Java virtual machine</term>
          <term>JRE</term>
          <term lang="ru">виртуальная машина Java</term>
          <term lang="zh">Java虚拟机</term>
          <concept id="bytecode" label="bytecode" relation="has-a">
            <term lang="ru">байт-код</term>
            <term lang="ru">байткод</term>
            <term lang="zh">字节码</term>
          </concept>
          <concept id="class-loader" label="class loader" relation="part-of">
            <term>classloader</term>
            <term>classpath</term>
            <term lang="ru">загрузчик классов</term>
            <term lang="zh">类加载器</term>
          </concept>
          <concept id="garbage-collector" label="garbage collector" relation="part-of">
            <term lang="ru">сборщик мусора</term>
            <term lang="zh">垃圾回收器</term>
            <term lang="zh">垃圾收集器</term>
          </concept>
        </concept>
        <concept id="jdk" label="JDK" relation="has-a">
          <term>Java Development Kit</term>
          <term>OpenJDK</term>
          <term>javac</term>
          <term>Javadoc</term>
          <term>JAR file</term>
          <term lang="ru">компилятор Java</term>
          <term lang="zh">Java开发工具包</term>
        </concept>
        <concept id="class-library" label="Java class library" relation="has-a">
          <term>Java API</term>
          <term>ArrayList</term>
          <term>HashMap</term>
          <term>NullPointerException</term>
          <term>JDBC</term>
          <term>JavaFX</term>
          <term lang="ru">библиотека классов Java</term>
          <term lang="zh">Java类库</term>
        </concept>
        <concept id="enterprise" label="Jakarta EE" relation="has-a">
          <term>Java EE</term>
          <term>servlet</term>
          <term>Spring Boot</term>
          <term>Spring Framework</term>
          <term lang="ru">сервлет</term>
          <term lang="zh">Spring框架</term>
        </concept>
        <concept id="build-tools" label="Java build tool" relation="has-a">
          <term>Apache Maven</term>
          <term>Gradle</term>
          <term>JUnit</term>
          <term lang="zh">Java构建工具</term>
        </concept>
      </concept>

      <concept id="python" label="Python"/>
      <concept id="javascript" label="JavaScript"/>
      <concept id="php" label="PHP"/>
    </concept>

    <concept id="hardware" label="hardware" relation="part-of">
      <term lang="ru">аппаратное обеспечение</term>
      <term lang="zh">硬件</term>
    </concept>
  </concept>

  <concept id="oop" label="object-oriented language">
    <term>object-oriented programming</term>
    <term lang="ru">объектно-ориентированный язык</term>
    <term lang="ru">ООП</term>
    <term lang="zh">面向对象</term>
  </concept>
  <link parent="programming" child="oop" relation="part-of"/>
  <link parent="oop" child="java" relation="is-a"/>
</ontology>
