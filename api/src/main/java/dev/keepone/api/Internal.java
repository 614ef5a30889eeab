package dev.keepone.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks a method that the command line uses, and whose types belong to an engine. It may change in any release. */
@Documented
@Target(ElementType.METHOD)
public @interface Internal {}
