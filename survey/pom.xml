<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.doorstep</groupId>
    <artifactId>doorstep-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>doorstep-survey</artifactId>
  <name>Doorstep survey</name>
  <description>Lists, scans, statistics and exports.</description>

  <properties>
    <module.name>dev.doorstep.survey</module.name>
    <!-- The simulated year is long: it gets the optimising compiler, and an early start beside the other tests. -->
    <test.jit>-XX:+TieredCompilation</test.jit>
    <surefire.runOrder>alphabetical</surefire.runOrder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.doorstep</groupId>
      <artifactId>doorstep-store</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.doorstep</groupId>
      <artifactId>doorstep-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.standardwebhooks</groupId>
      <artifactId>standardwebhooks</artifactId>
      <version>1.1.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
