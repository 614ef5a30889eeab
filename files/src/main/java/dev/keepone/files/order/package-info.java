/** Types order columns from all their values, and turns values into bytes that sort as the values do. */
@NullMarked
package dev.keepone.files.order;

import org.jspecify.annotations.NullMarked;
