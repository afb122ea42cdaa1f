package dev.relation.tests.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.reconcile.Outlet;
import dev.relation.core.service.Intake;
import dev.relation.core.store.Tables;
import dev.relation.core.store.search.People;
import dev.relation.kafka.KafkaConfiguration;
import dev.relation.kafka.commands.CommandConsumer;
import dev.relation.kafka.commands.CommandReader;
import dev.relation.tests.SharedService;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

class DirectionsTest {
    @AutoClose
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    @Test
    void switchingKafkaOnPublishesEventsAndTakesNoCommands() {
        start(Map.of());

        assertThat(context.getBeanProvider(Outlet.class)).hasSize(1);
        assertThat(context.getBeanProvider(CommandConsumer.class)).isEmpty();
    }

    @Test
    void eventsCanBeSwitchedOff() {
        start(Map.of("relation.kafka.events", "false"));

        assertThat(context.getBeanProvider(Outlet.class)).isEmpty();
    }

    private void start(Map<String, String> changed) {
        Map<String, Object> settings = new HashMap<>(changed);
        settings.put("relation.kafka.enabled", "true");
        settings.put("spring.kafka.bootstrap-servers", Topic.address());
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
        for (Class<?> type : List.of(Tables.class, People.class, Intake.class, CommandReader.class)) {
            context.getBeanFactory()
                    .registerSingleton(type.getName(), SharedService.get().bean(type));
        }
        context.register(SimpleMeterRegistry.class, KafkaConfiguration.class);
        context.refresh();
    }
}
