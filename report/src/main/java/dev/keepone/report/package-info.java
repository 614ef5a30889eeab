/** Self-contained HTML pages. Nothing here is loaded unless a page is asked for. */
@NullMarked
package dev.keepone.report;

import org.jspecify.annotations.NullMarked;
