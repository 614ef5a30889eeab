package dev.keepone.jdbc;

import java.sql.Connection;
import java.sql.Statement;

/** A real connection that tells a listener of each statement, just before it is sent. */
final class Watched {
    private Watched() {}

    /** Told of a statement. */
    interface Listener {
        void before(String sql) throws Exception;
    }

    static Connection connection(Connection real, Listener listener) {
        return watch(Connection.class, real, listener);
    }

    private static <T> T watch(Class<T> type, Object real, Listener listener) {
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(
                Watched.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (arguments != null
                            && arguments[0] instanceof String sql
                            && method.getName().matches("execute.*|prepareStatement")) {
                        listener.before(sql);
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return method.getName().equals("createStatement")
                                ? watch(Statement.class, result, listener)
                                : result;
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
