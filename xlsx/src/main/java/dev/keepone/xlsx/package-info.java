/** Turns a sheet of an .xlsx workbook into CSV. {@link dev.keepone.xlsx.XlsxReader} is the way in. */
@NullMarked
package dev.keepone.xlsx;

import org.jspecify.annotations.NullMarked;
