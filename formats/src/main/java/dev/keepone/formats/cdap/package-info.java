/** The Deduplicate and Distinct plugins of CDAP and Cloud Data Fusion, alone or in a pipeline. */
@NullMarked
package dev.keepone.formats.cdap;

import org.jspecify.annotations.NullMarked;
