package java.security;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.InvalidParameterSpecException;
import java.util.Objects;
import javax.crypto.spec.IvParameterSpec;

/** A cipher's parameters, apart from the cipher. Only an initialization vector has an encoded form. */
public class AlgorithmParameters {
    private static final int OCTET_STRING = 4;

    private final String algorithm;
    private AlgorithmParameterSpec spec;

    private AlgorithmParameters(String algorithm) { this.algorithm = Objects.requireNonNull(algorithm); }

    public static AlgorithmParameters getInstance(String algorithm) throws NoSuchAlgorithmException {
        return new AlgorithmParameters(algorithm);
    }

    public static AlgorithmParameters getInstance(String algorithm, String provider)
            throws NoSuchAlgorithmException, NoSuchProviderException {
        return getInstance(algorithm);
    }

    public final String getAlgorithm() { return algorithm; }

    public final void init(AlgorithmParameterSpec given) throws InvalidParameterSpecException {
        if (spec != null) throw new InvalidParameterSpecException("already initialized");
        spec = given;
    }

    public final void init(byte[] encoded) throws IOException {
        if (encoded.length < 2 || encoded[0] != OCTET_STRING || encoded[1] != encoded.length - 2) {
            throw new IOException("only an encoded IV is supported");
        }
        spec = new IvParameterSpec(encoded, 2, encoded[1]);
    }

    public final byte[] getEncoded() throws IOException {
        if (!(spec instanceof IvParameterSpec plain)) throw new IOException("only an IV can be encoded");
        byte[] iv = plain.getIV();
        return ByteBuffer.allocate(2 + iv.length).put((byte) OCTET_STRING).put((byte) iv.length).put(iv).array();
    }

    public final <T extends AlgorithmParameterSpec> T getParameterSpec(Class<T> type)
            throws InvalidParameterSpecException {
        if (!type.isInstance(spec)) {
            throw new InvalidParameterSpecException(spec == null ? "not initialized"
                    : "Inappropriate parameter specification");
        }
        return type.cast(spec);
    }
}
