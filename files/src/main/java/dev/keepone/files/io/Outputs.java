package dev.keepone.files.io;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A run's outputs, opened before the costly part and committed together after it. */
public final class Outputs implements AutoCloseable {
    private final Output survivors;
    private final Optional<Output> removed;

    public Outputs(Rule rule, List<Input> inputs, Destination survivorsTo, Optional<Destination> removedTo) {
        if (rule.writesAllRows() && removedTo.isPresent()) {
            throw new KeeponeException("--all-rows removes nothing, so --removed would have nothing to hold.");
        }
        List<Path> files = new ArrayList<>();
        if (survivorsTo instanceof Destination.File file) {
            files.add(file.path());
        }
        if (removedTo.isPresent() && removedTo.get() instanceof Destination.File file) {
            files.add(file.path());
        }
        Destination.refuseOverlap(inputs, files);
        survivors = Output.open(survivorsTo, inputs);
        try {
            removed = removedTo.map(destination -> Output.open(destination, inputs));
        } catch (RuntimeException e) {
            survivors.close();
            throw e;
        }
    }

    public Output survivors() {
        return survivors;
    }

    public Optional<Output> removed() {
        return removed;
    }

    /** Whether nobody sees what is written before it is committed. */
    public boolean canRestart() {
        return survivors instanceof PendingFile && (removed.isEmpty() || removed.get() instanceof PendingFile);
    }

    /** Takes back all that was written, if {@link #canRestart}. */
    public void restart() {
        ((PendingFile) survivors).restart();
        removed.ifPresent(output -> ((PendingFile) output).restart());
    }

    /** See {@link Output#finish}. */
    public void finish() {
        removed.ifPresent(Output::finish);
        survivors.finish();
    }

    /** Saves the removed rows first, so that at no moment are they nowhere. Returns any backup. */
    public Optional<Path> commit() {
        removed.ifPresent(Output::commit);
        try {
            return survivors.commit();
        } catch (KeeponeException e) {
            throw removed.isPresent() ? new PartlyCommitted(e) : e;
        }
    }

    @Override
    public void close() {
        try (survivors) {
            removed.ifPresent(Output::close);
        }
    }
}
