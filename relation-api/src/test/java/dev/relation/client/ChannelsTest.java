package dev.relation.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These only read the address, and connect nowhere. */
class ChannelsTest {
    @ParameterizedTest
    @ValueSource(strings = {"localhost:8081", "LOCALHOST:8081", "127.0.0.1:8081", "[::1]:8081"})
    void loopbackIsPlainText(String address) {
        assertThat(Channels.defaultCredentials(address)).isInstanceOf(InsecureChannelCredentials.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"relation.example:443", "192.0.2.1:8081", "localhost.example:1", "127.0.0.1.example:1"})
    void anyOtherHostGetsTls(String address) {
        assertThat(Channels.defaultCredentials(address)).isInstanceOf(TlsChannelCredentials.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "localhost", ":8081", "localhost:port", "localhost:99999", "http://localhost:8081"})
    void anAddressIsHostAndPort(String address) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Channels.defaultCredentials(address))
                .withMessageContaining("host:port");
    }
}
