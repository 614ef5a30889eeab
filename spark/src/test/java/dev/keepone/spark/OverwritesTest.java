package dev.keepone.spark;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class OverwritesTest {
    /** Only names are compared. Nothing is contacted. */
    @Test
    void anOutputOnAnObjectStoreStaysOutOfATablesFolder() {
        Overwrites overwrites = new Overwrites(List.of(), List.of(URI.create("s3a://lake/shop/orders/data/out")));
        assertThatThrownBy(() -> overwrites.refuseInside("the table", new Path("s3://lake/shop/orders/")))
                .hasMessage("The output s3a://lake/shop/orders/data/out is inside s3://lake/shop/orders, which stores"
                        + " the table. Write somewhere else.");
        for (String other : List.of("s3://lake/shop/order", "s3://pond/shop/orders", "file:/shop/orders")) {
            assertThatCode(() -> overwrites.refuseInside("the table", new Path(other)))
                    .doesNotThrowAnyException();
        }
    }
}
