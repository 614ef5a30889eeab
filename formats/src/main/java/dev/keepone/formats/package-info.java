/** Reads rules and flows from files. {@link dev.keepone.formats.RuleFiles} is the way in. */
@NullMarked
package dev.keepone.formats;

import org.jspecify.annotations.NullMarked;
