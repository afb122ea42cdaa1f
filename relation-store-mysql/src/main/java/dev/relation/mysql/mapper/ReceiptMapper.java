package dev.relation.mysql.mapper;

import com.google.common.collect.Maps;
import dev.relation.core.write.receipt.Receipts;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** The table {@code receipts}. */
public interface ReceiptMapper {
    /** The receipts of each of the logs, locked until the transaction ends. */
    default Map<Long, Receipts> lock(Set<Long> logs) {
        if (logs.isEmpty()) {
            return Map.of();
        }
        Tuples keys = Tuples.ids(new TreeSet<>(logs));
        List<Receipts> found = lockPresent(keys);
        if (found.size() < logs.size()) {
            create(keys);
            found = lockPresent(keys);
        }
        return Maps.uniqueIndex(found, Receipts::log);
    }

    default void save(Collection<Receipts> all) {
        if (!all.isEmpty()) {
            replace(Tuples.withText(all, receipts -> new long[] {receipts.log()}, Receipts::encode));
        }
    }

    @Select("SELECT log, decided FROM receipts")
    List<Receipts> all();

    @Select("SELECT log, decided FROM receipts WHERE log IN (${logs}) FOR UPDATE")
    @Options(statementType = StatementType.STATEMENT)
    List<Receipts> lockPresent(@Param("logs") Tuples logs);

    @Insert("INSERT INTO receipts (log) VALUES ${logs} ON DUPLICATE KEY UPDATE log = log")
    void create(@Param("logs") Tuples logs);

    @Insert("INSERT INTO receipts (log, decided) VALUES ${rows} AS new ON DUPLICATE KEY UPDATE decided = new.decided")
    @Options(statementType = StatementType.STATEMENT)
    void replace(@Param("rows") Tuples rows);
}
