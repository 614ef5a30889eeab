<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keepone</groupId>
    <artifactId>keepone-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>keepone-report</artifactId>
  <description>Self-contained HTML pages of duplicates, and of the flows in exports.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keepone</groupId>
      <artifactId>keepone-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.keepone</groupId>
      <artifactId>keepone-files</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.keepone</groupId>
      <artifactId>keepone-formats</artifactId>
    </dependency>
  </dependencies>
</project>
