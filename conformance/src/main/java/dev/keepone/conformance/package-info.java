/** The tests that every back end inherits, so that one rule gives the same survivors everywhere. */
@NullMarked
package dev.keepone.conformance;

import org.jspecify.annotations.NullMarked;
