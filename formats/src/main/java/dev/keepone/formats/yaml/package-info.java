/** keepone's own rule files. */
@NullMarked
package dev.keepone.formats.yaml;

import org.jspecify.annotations.NullMarked;
