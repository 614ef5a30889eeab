/** Bytes in and out: inputs that are read twice, outputs that appear whole, and scratch space. */
@NullMarked
package dev.keepone.files.io;

import org.jspecify.annotations.NullMarked;
