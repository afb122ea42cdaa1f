package dev.relation.stack;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Stands in for the server, which is built after this module: it prints how it was started, and is ready. */
public final class EchoServer {
    private EchoServer() {}

    public static void main(String[] arguments) throws IOException {
        System.out.println(System.getProperty("java.class.path"));
        int port = 0;
        for (String argument : arguments) {
            System.out.println(argument);
            if (argument.startsWith("--server.port=")) {
                port = Integer.parseInt(argument.substring(argument.indexOf('=') + 1));
            }
        }
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/actuator/health/readiness", exchange -> exchange.sendResponseHeaders(200, -1));
        server.start();
    }

    static Path jarIn(Path folder) throws IOException {
        var manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.put(Attributes.Name.MAIN_CLASS, EchoServer.class.getName());
        main.put(
                Attributes.Name.CLASS_PATH,
                EchoServer.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString());
        Files.createDirectory(folder.resolve("lib"));
        Path jar = folder.resolve("echo.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }
}
