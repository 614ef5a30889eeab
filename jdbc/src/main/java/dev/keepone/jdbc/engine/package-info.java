/** What differs between databases: catalogs, locks and the spelling of statements. Internal. */
@NullMarked
package dev.keepone.jdbc.engine;

import org.jspecify.annotations.NullMarked;
