package dev.keepone.parquet;

import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.FileState;
import dev.keepone.files.io.Input;
import dev.keepone.parquet.pages.Footer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's Parquet files. DuckDB takes longer to start than many runs need, so it starts only if their view is used. */
final class OpenInput implements AutoCloseable {
    private final Resources resources;
    private final TempFolder folder;
    private final List<FileState> states = new ArrayList<>();
    private final Dataset dataset;
    private @Nullable EmbeddedDuckDb duckDb;
    private @Nullable View view;

    OpenInput(ParquetFiles files, Resources resources, TempFolder folder) {
        this.resources = resources;
        this.folder = folder;
        List<Footer> footers = new ArrayList<>();
        for (Input.File file : files.onDisk(folder)) {
            states.add(new FileState(file));
            footers.add(Footer.read(file.name(), file.path()));
        }
        dataset = new Dataset(footers, files.folders());
    }

    Dataset dataset() {
        return dataset;
    }

    TempFolder folder() {
        return folder;
    }

    View view() {
        if (view == null) {
            duckDb = new EmbeddedDuckDb(resources, folder);
            view = new View(duckDb, dataset);
        }
        return view;
    }

    void verifyUnchanged() {
        states.forEach(FileState::verifyUnchanged);
    }

    @Override
    public void close() {
        if (duckDb != null) {
            duckDb.close();
        }
    }
}
