<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.doorstep</groupId>
    <artifactId>doorstep-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>doorstep-store</artifactId>
  <name>Doorstep store</name>
  <description>Results, the gate's ledger, opt-outs and the contact log, in SQL.</description>

  <properties>
    <module.name>dev.doorstep.store</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.doorstep</groupId>
      <artifactId>doorstep-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jdbi</groupId>
      <artifactId>jdbi3-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-database-postgresql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.doorstep</groupId>
      <artifactId>doorstep-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
