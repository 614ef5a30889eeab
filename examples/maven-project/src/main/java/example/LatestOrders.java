package example;

import dev.keepone.api.Dedup;
import dev.keepone.core.Summary;
import java.nio.file.Path;

/** Writes the latest row of each order in the first file to the second. */
public final class LatestOrders {
    public static void main(String[] args) {
        Summary summary = Dedup.byKey("order_id")
                .max("loaded_at")
                .onFiles(Path.of(args[0]))
                .writeTo(Path.of(args[1]));
        System.out.println("Kept " + summary.rowsKept() + " of " + summary.rowsRead() + " rows.");
    }
}
