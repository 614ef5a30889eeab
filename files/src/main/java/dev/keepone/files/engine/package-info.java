/** Chooses the winners: partitions rows by the hash of their key, then resolves each partition. */
@NullMarked
package dev.keepone.files.engine;

import org.jspecify.annotations.NullMarked;
