package java.security.cert;

import java.math.BigInteger;
import java.security.Principal;
import java.util.Date;

/** A certificate in the form of X.509. The library has no implementation. */
public abstract class X509Certificate extends Certificate {
    protected X509Certificate() { super("X.509"); }

    public abstract int getVersion();
    public abstract BigInteger getSerialNumber();
    public abstract Principal getIssuerDN();
    public abstract Principal getSubjectDN();
    public abstract Date getNotBefore();
    public abstract Date getNotAfter();
    public abstract String getSigAlgName();
    public abstract String getSigAlgOID();
    public abstract byte[] getSigAlgParams();
    public abstract byte[] getSignature();
}
