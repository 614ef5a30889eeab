/** The operations on a table, written once for all engines. Internal. */
@NullMarked
package dev.keepone.jdbc.work;

import org.jspecify.annotations.NullMarked;
