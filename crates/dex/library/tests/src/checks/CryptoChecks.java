package checks;

import static checks.Report.*;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAPrivateKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.CipherInputStream;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.DESKeySpec;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.PBEParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Digests, codes of authentication, ciphers and keys. */
public final class CryptoChecks {
    private static void roundTrip(String transformation, Key key, AlgorithmParameterSpec parameters) throws Exception {
        Cipher cipher = Cipher.getInstance(transformation);
        cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
        byte[] sealed = cipher.doFinal(sample(37));
        cipher.init(Cipher.DECRYPT_MODE, key, cipher.getParameters());
        show(transformation, hex(sealed), Arrays.equals(sample(37),
                new CipherInputStream(new ByteArrayInputStream(sealed), cipher).readAllBytes()));
    }

    public static void main(String[] args) throws Exception {
        byte[] data = sample(300);
        for (String name : "MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/256 SHA3-256 SHA3-512".split(" ")) {
            MessageDigest digest = MessageDigest.getInstance(name), all = MessageDigest.getInstance(name);
            for (int length : new int[] {0, 55, 56, 64, 111, 112, 136, 300}) {
                digest.update(data, 0, length / 3);
                all.update(digest.digest(Arrays.copyOfRange(data, length / 3, length)));
            }
            Mac mac = Mac.getInstance("Hmac" + name.replace("SHA-", "SHA"));
            mac.init(new SecretKeySpec(data, 0, 100, "key"));
            show(name, hex(all.digest()), hex(mac.doFinal(data)));
        }
        for (String mode : "ECB/PKCS5Padding CBC/PKCS5Padding CTR/NoPadding CFB8/NoPadding OFB/NoPadding".split(" ")) {
            IvParameterSpec wide = mode.startsWith("ECB") ? null : new IvParameterSpec(data, 50, 16),
                    narrow = wide == null ? null : new IvParameterSpec(data, 50, 8);
            roundTrip("AES/" + mode, new SecretKeySpec(data, 0, 32, "AES"), wide);
            roundTrip("DES/" + mode, SecretKeyFactory.getInstance("DES").generateSecret(new DESKeySpec(data)), narrow);
            roundTrip("DESede/" + mode, new SecretKeySpec(data, 0, 24, "DESede"), narrow);
        }
        SecretKey key = new SecretKeySpec(data, 0, 16, "AES");
        roundTrip("AES/GCM/NoPadding", key, new GCMParameterSpec(128, data, 0, 12));
        roundTrip("RC4", new SecretKeySpec(data, 0, 5, "RC4"), null);
        roundTrip("Blowfish", new SecretKeySpec(data, 0, 7, "Blowfish"), null);
        PBEKeySpec password = new PBEKeySpec("secret".toCharArray(), sample(8), 20, 200);
        roundTrip("PBEWithMD5AndDES", SecretKeyFactory.getInstance("PBEWithMD5AndDES").generateSecret(password),
                new PBEParameterSpec(sample(8), 20));
        show(hex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA1").generateSecret(password).getEncoded()));

        Cipher cipher = Cipher.getInstance("AES");
        attempt(cipher::doFinal);
        refused(() -> Cipher.getInstance("AES").init(Cipher.DECRYPT_MODE, new SecretKeySpec(data, 0, 5, "AES")));
        cipher.init(Cipher.DECRYPT_MODE, key);
        attempt(() -> cipher.doFinal(data, 0, 16));
        attempt(() -> cipher.doFinal(data, 0, 17));
        attempt(() -> MessageDigest.getInstance("none"));
        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
        seeded.setSeed(data);
        KeyGenerator generator = KeyGenerator.getInstance("AES");
        generator.init(128, seeded);
        show(hex(generator.generateKey().getEncoded()), seeded.nextLong());

        BigInteger p = BigInteger.TWO.pow(521).subtract(BigInteger.ONE),
                q = BigInteger.TWO.pow(127).subtract(BigInteger.ONE), e = BigInteger.valueOf(65537);
        BigInteger d = e.modInverse(p.subtract(BigInteger.ONE).multiply(q.subtract(BigInteger.ONE)));
        KeyFactory factory = KeyFactory.getInstance("RSA");
        byte[] open = factory.generatePublic(new RSAPublicKeySpec(p.multiply(q), e)).getEncoded();
        byte[] secret = factory.generatePrivate(new RSAPrivateKeySpec(p.multiply(q), d)).getEncoded();
        KeyPair pair = new KeyPair(factory.generatePublic(new X509EncodedKeySpec(open)),
                factory.generatePrivate(new PKCS8EncodedKeySpec(secret)));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(pair.getPrivate());
        signature.update(data);
        byte[] signed = signature.sign();
        signature.initVerify(pair.getPublic());
        signature.update(data);
        show(hex(open), Arrays.hashCode(secret), hex(signed), signature.verify(signed), signature.verify(signed));
        refused(() -> factory.generatePublic(new X509EncodedKeySpec(secret)));
        KeyPairGenerator pairs = KeyPairGenerator.getInstance("RSA");
        pairs.initialize(512);
        KeyPair fresh = pairs.generateKeyPair();
        for (List<Key> keys : List.of(List.<Key>of(fresh.getPublic(), fresh.getPrivate()),
                List.<Key>of(pair.getPrivate(), pair.getPublic()))) {
            Cipher rsa = Cipher.getInstance("RSA/ECB/PKCS1Padding");
            rsa.init(Cipher.ENCRYPT_MODE, keys.get(0));
            byte[] sealed = rsa.doFinal(data, 0, 9);
            attempt(() -> rsa.doFinal(data));
            rsa.init(Cipher.DECRYPT_MODE, keys.get(1));
            show(hex(rsa.doFinal(sealed)));
        }
    }
}
