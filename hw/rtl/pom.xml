<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sextic</groupId>
  <artifactId>sextic-rtl</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <scala.version>2.13.12</scala.version>
    <spinal.version>1.14.2</spinal.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <version>${scala.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.spinalhdl</groupId>
      <artifactId>spinalhdl-core_2.13</artifactId>
      <version>${spinal.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.spinalhdl</groupId>
      <artifactId>spinalhdl-lib_2.13</artifactId>
      <version>${spinal.version}</version>
    </dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/../../build/maven</directory>
    <sourceDirectory>src/main/scala</sourceDirectory>
    <plugins>
      <!-- mvn scala:compile scala:run -DaddArgs='DIRECTORY|DESIGN|...'; see Generate.scala -->
      <plugin>
        <groupId>net.alchim31.maven</groupId>
        <artifactId>scala-maven-plugin</artifactId>
        <version>4.9.10</version>
        <configuration>
          <scalaVersion>${scala.version}</scalaVersion>
          <args>
            <arg>-deprecation</arg>
            <arg>-language:postfixOps,reflectiveCalls</arg>
            <arg>-Werror</arg>
          </args>
          <!-- As in .mvn/jvm.config. These runs are too short to repay the JVM's best compiler. -->
          <jvmArgs>
            <jvmArg>-XX:TieredStopAtLevel=1</jvmArg>
            <jvmArg>-XX:+UseSerialGC</jvmArg>
          </jvmArgs>
          <compilerPlugins>
            <compilerPlugin>
              <groupId>com.github.spinalhdl</groupId>
              <artifactId>spinalhdl-idsl-plugin_2.13</artifactId>
              <version>${spinal.version}</version>
            </compilerPlugin>
          </compilerPlugins>
          <launchers>
            <launcher>
              <id>generate</id>
              <mainClass>sextic.Generate</mainClass>
            </launcher>
            <launcher>
              <id>reduced</id>
              <mainClass>sextic.formal.Reduced</mainClass>
            </launcher>
          </launchers>
        </configuration>
      </plugin>
      <!-- mvn spotless:check, or spotless:apply to reformat -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>2.44.5</version>
        <configuration>
          <scala>
            <scalafmt>
              <version>3.9.7</version>
              <file>${project.basedir}/.scalafmt.conf</file>
            </scalafmt>
          </scala>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
