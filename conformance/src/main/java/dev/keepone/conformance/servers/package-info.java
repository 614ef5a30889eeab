/** Throwaway database servers for tests and benchmarks. */
@NullMarked
package dev.keepone.conformance.servers;

import org.jspecify.annotations.NullMarked;
