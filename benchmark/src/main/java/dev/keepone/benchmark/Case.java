package dev.keepone.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/**
 * One row of the results. A suite is a list of these, named in {@link Benchmark}.
 *
 * @param name what selects it on the command line
 * @param setup called only if the case is selected
 */
record Case(String name, Setup setup) {
    interface Setup {
        /** Makes the input and says who runs on it. */
        Lineup prepare(Workbench workbench) throws IOException;
    }

    /**
     * @param work the job and its input, in words
     * @param survivingRows how many rows must be left, where the data's design tells
     */
    record Lineup(String work, List<Contender> contenders, OptionalLong survivingRows) {
        Lineup {
            contenders = List.copyOf(contenders);
        }
    }
}
