.class public LMimic;
.super Ljava/lang/reflect/AccessibleObject;
.implements LOpening;

.field static final rewritten:I = 1

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/reflect/AccessibleObject;-><init>()V
    return-void
.end method

.method public static proxy()V
    .registers 0
    invoke-static {}, LGuest;->proxy()Ljava/lang/Object;
    return-void
.end method

# Android allows this, though the field is final.
.method static rewrite()I
    .registers 1
    const/4 v0, 2
    sput v0, LMimic;->rewritten:I
    sget v0, LMimic;->rewritten:I
    return v0
.end method
