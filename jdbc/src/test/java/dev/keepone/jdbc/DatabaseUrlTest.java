package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.KeeponeException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @ParameterizedTest
    @CsvSource({
        "jdbc:postgresql://127.0.0.1:5/sales?user=a@b&password=hunter2, jdbc:postgresql://127.0.0.1:5/sales",
        "postgres://me:hunter2@127.0.0.1/sales, jdbc:postgresql://127.0.0.1/sales",
        "mysql://me:h@u/n?t%er2@127.0.0.1/sales?ssl=1, jdbc:mysql://127.0.0.1/sales",
        "jdbc:mariadb://[::1]:3306/sales?PASSWORD=hunter2, jdbc:mariadb://[::1]:3306/sales"
    })
    void showsNoLogin(String typed, String shown) {
        assertThat(DatabaseUrl.parse(typed)).hasToString(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:oracle:thin:me/hunter2@127.0.0.1",
                "jdbc:postgresql://127.0.0.1/sales;password=hunter2",
                "jdbc:postgresql://127.0.0.1/sales?user=me;password=hunter2",
                "jdbc:mysql://127.0.0.1/sales&password=hunter2"
            })
    void doesNotRepeatWhatItCannotRead(String typed) {
        assertThatThrownBy(() -> DatabaseUrl.parse(typed))
                .isInstanceOf(KeeponeException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:sqlite:", "jdbc:sqlite:file:", "jdbc:duckdb:"})
    void neverCreatesAFile(String start, @TempDir Path directory) {
        assertThatThrownBy(() -> DatabaseUrl.parse(start + directory.resolve("typo.db")))
                .hasMessageContaining("typo.db\" does not exist");
        assertThat(directory).isEmptyDirectory();
    }
}
