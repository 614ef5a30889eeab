package dev.keepone.parquet.pages;

import dev.keepone.files.io.Failures;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** A row group of an input, and the number of its first row among those of all the files. */
record Group(Footer file, RowGroup metadata, long firstRow) {
    /** Leaves out the groups that have no rows. */
    static List<Group> allIn(List<Footer> files) {
        List<Group> groups = new ArrayList<>();
        long row = 0;
        for (Footer file : files) {
            for (RowGroup group : file.metadata().row_groups) {
                if (group.num_rows > 0) {
                    groups.add(new Group(file, group, row));
                }
                row += group.num_rows;
            }
        }
        return groups;
    }

    interface Reading {
        void accept(FileChannel channel) throws IOException;
    }

    /** Opens the file once for any number of chunks. */
    void read(Reading reading) {
        try (FileChannel channel = FileChannel.open(file.path())) {
            reading.accept(channel);
        } catch (IOException e) {
            throw Failures.cannot("read " + file.name(), e);
        }
    }

    long endRow() {
        return firstRow + metadata.num_rows;
    }

    Chunk chunk(Leaf leaf) {
        return new Chunk(file, leaf, metadata.columns.get(leaf.index()).meta_data, firstRow, endRow());
    }
}
