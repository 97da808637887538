# It has the selector of a method that only the library may call.
.class public interface abstract LOpening;
.super Ljava/lang/Object;

.method public abstract member()Lseaglass/Member;
.end method
