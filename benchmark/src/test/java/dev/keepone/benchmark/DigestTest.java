package dev.keepone.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigestTest {
    private static final String ROWS = "a,b\n1,x\n2,y\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"a,b\n2,y\n1,x\n", "b,a\nx,1\ny,2\n", "\"a\",b\r\n\"1\",\"x\"\r\n2,y"})
    void ignoresOrderAndQuoting(String same) throws IOException {
        assertThat(digest(same)).isEqualTo(digest(ROWS));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a,b\n1,y\n2,x\n", "a,b\nx,1\ny,2\n", "a,b\n1,x\n1,x\n", "a,b\n1x,\n2,y\n", "a,b\n1,x \n2,y\n"})
    void noticesChangedCells(String different) throws IOException {
        assertThat(digest(different).sum()).isNotEqualTo(digest(ROWS).sum());
    }

    @Test
    void differentSurvivorsFailTheRun() {
        Map<String, Digest> digests = Map.of("one", new Digest(2, 5), "other", new Digest(2, 6));
        assertThatThrownBy(() -> Race.requireAgreement(digests, OptionalLong.empty()))
                .hasMessageStartingWith("The survivors disagree: ");
    }

    @Test
    void aWrongCountFailsTheRun() {
        assertThatThrownBy(() -> Race.requireAgreement(Map.of("one", new Digest(2, 5)), OptionalLong.of(3)))
                .hasMessage("3 rows should have survived: {one=2 rows with digest 5}");
    }

    private Digest digest(String csv) throws IOException {
        return Digest.of(Files.writeString(directory.resolve("rows.csv"), csv));
    }
}
