<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>latest-orders</artifactId>
  <version>1</version>

  <properties>
    <keepone.version>0.1.0-SNAPSHOT</keepone.version>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.keepone</groupId>
      <artifactId>keepone-api</artifactId>
      <version>${keepone.version}</version>
    </dependency>
  </dependencies>
</project>
