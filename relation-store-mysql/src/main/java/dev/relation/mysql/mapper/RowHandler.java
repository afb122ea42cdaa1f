package dev.relation.mysql.mapper;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;

/** Has MyBatis hand over a whole row. Its own mapping costs more for each column than MySQL does for the row. */
final class RowHandler<T> extends BaseTypeHandler<T> {
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Reader<T> reader;

    RowHandler(Reader<T> reader) {
        this.reader = reader;
    }

    @Override
    public T getNullableResult(ResultSet row, String firstColumn) throws SQLException {
        return reader.read(row);
    }

    @Override
    public T getNullableResult(ResultSet row, int firstColumn) throws SQLException {
        return reader.read(row);
    }

    @Override
    public T getNullableResult(CallableStatement call, int column) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setNonNullParameter(PreparedStatement statement, int index, T value, JdbcType type) {
        throw new UnsupportedOperationException();
    }
}
