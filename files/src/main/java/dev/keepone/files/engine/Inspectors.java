package dev.keepone.files.engine;

import dev.keepone.core.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Gives each thread a listener that gathers what a listing asks for, and then pools what they found. */
final class Inspectors implements Supplier<Resolver.Listener> {
    private final Listing listing;
    private final int columns;
    private final boolean json;
    private final List<LargestGroups> largest = new ArrayList<>();
    private final List<GroupProfiler> profilers = new ArrayList<>();

    Inspectors(Listing listing, int columns, boolean json) {
        this.listing = listing;
        this.columns = columns;
        this.json = json;
    }

    @Override
    public Resolver.Listener get() {
        LargestGroups groups = new LargestGroups(listing);
        largest.add(groups);
        if (!listing.profiled()) {
            return groups;
        }
        GroupProfiler profiler = new GroupProfiler(columns, json);
        profilers.add(profiler);
        return groups.and(profiler);
    }

    List<LargestGroups.Group> largest() {
        return LargestGroups.of(largest, listing);
    }

    Optional<Profile> profile() {
        return listing.profiled() ? Optional.of(GroupProfiler.of(profilers, columns)) : Optional.empty();
    }
}
