<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keepone</groupId>
    <artifactId>keepone-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>keepone-flows</artifactId>
  <description>Runs flows of several stages on files, on embedded DuckDB.</description>

  <properties>
    <internal>true</internal>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.keepone</groupId>
      <artifactId>keepone-parquet</artifactId>
    </dependency>
  </dependencies>
</project>
