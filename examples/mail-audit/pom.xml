<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>mail-audit</artifactId>
  <version>1.0</version>
  <description>Says which domains DMARC protects. An example of Doorstep as a library.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <doorstep.version>0.1.0</doorstep.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.doorstep</groupId>
      <artifactId>doorstep-core</artifactId>
      <version>${doorstep.version}</version>
    </dependency>
    <dependency>
      <!-- Doorstep brings no logging back end, and SLF4J warns if there is none. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.doorstep</groupId>
      <artifactId>doorstep-testkit</artifactId>
      <version>${doorstep.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Finds a JDK 25 on this machine, whichever JDK runs Maven. -->
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <configuration>
          <version>[25,)</version>
          <useJdk>Never</useJdk>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>java</executable>
          <commandlineArgs>--enable-native-access=ALL-UNNAMED -cp %classpath org.example.audit.MailAudit ${domains}</commandlineArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
