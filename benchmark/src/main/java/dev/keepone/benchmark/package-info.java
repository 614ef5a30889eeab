/** Times keepone beside its peers, whole process against whole process, and checks that their survivors agree. */
@NullMarked
package dev.keepone.benchmark;

import org.jspecify.annotations.NullMarked;
