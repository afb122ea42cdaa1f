package dev.relation.server.wiring;

import dev.relation.core.consistency.Token;
import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Barrier;
import dev.relation.core.read.StatsReader;
import dev.relation.core.reconcile.Reconciler;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.load.SpareTables;
import dev.relation.mysql.MySqlCluster;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the server does by itself. */
@Configuration(proxyBeanMethods = false)
class Housekeeping {
    private static final Logger log = LoggerFactory.getLogger(Housekeeping.class);
    private static final Duration START_PATIENCE = Duration.ofSeconds(15);
    private static final Duration FIRST_PURGE = Duration.ofMinutes(15);
    private static final Duration LOAD_LIFE = Duration.ofDays(3);
    private static final Duration PURGE_PERIOD = Duration.ofHours(6);

    /** The server reports ready once this returns. It does not wait long for a copy, since reads can do without one. */
    @Bean
    ApplicationRunner awaitLanes(Barrier barrier) {
        return _ -> {
            try {
                barrier.await(lane -> !lane.copy().isOutlet(), START_PATIENCE);
            } catch (RefusedException e) {
                log.warn("Serving before every copy has caught up. {}", e.getMessage());
            }
        };
    }

    @Bean
    Chore rememberTotals(StatsReader stats) {
        return new Chore(
                "Reading the totals", Duration.ofSeconds(1), Duration.ofSeconds(3), () -> stats.read(Token.NONE));
    }

    /** One instance does it for all: the one that holds the first shard's lease. */
    @Bean
    Chore selfRepair(MySqlCluster mysql, Reconciler reconciler, Settings settings) {
        return new Chore("Self-repair", settings.selfRepairPeriod(), settings.selfRepairPeriod(), () -> {
            if (mysql.origins().getFirst().holdsLease()) {
                reconciler.selfRepair();
            }
        });
    }

    @Bean
    Chore dropAbandonedLoads(SpareTables tables) {
        return new Chore(
                "Dropping abandoned loads",
                FIRST_PURGE,
                PURGE_PERIOD,
                () -> tables.dropBefore(System.currentTimeMillis() - LOAD_LIFE.toMillis()));
    }

    @Bean
    Chore purgeTombstones(MySqlCluster mysql) {
        return new Chore("Purging tombstones", FIRST_PURGE, PURGE_PERIOD, mysql::purgeTombstones);
    }
}
