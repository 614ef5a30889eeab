/** Live tables. Start at {@link dev.keepone.jdbc.Database}; the packages below this one are internal. */
@NullMarked
package dev.keepone.jdbc;

import org.jspecify.annotations.NullMarked;
