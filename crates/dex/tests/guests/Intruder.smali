# Tries the ways into the library that javac would refuse, from one of the library's own packages.
.class public Ljava/lang/Intruder;
.super Ljava/lang/Object;

.method static hiddenClass()V
    .registers 2
    const/4 v0, 0
    const/4 v1, 0
    invoke-static {v0, v1}, Lseaglass/Memory;->getReference(Ljava/lang/Object;I)Ljava/lang/Object;
    return-void
.end method

.method static internalMethod()V
    .registers 1
    const-class v0, Ljava/lang/String;
    invoke-virtual {v0}, Ljava/lang/Class;->reflection()Lseaglass/Reflection;
    return-void
.end method

.method static packageField()V
    .registers 1
    invoke-static {}, Ljava/lang/Thread;->currentThread()Ljava/lang/Thread;
    move-result-object v0
    iget-object v0, v0, Ljava/lang/Thread;->locals:Ljava/lang/ThreadLocal$Table;
    return-void
.end method

.method static privateField()V
    .registers 2
    const-class v0, Ljava/lang/String;
    const/4 v1, 0
    iput v1, v0, Ljava/lang/Class;->descriptor:I
    return-void
.end method

.method static finalField()V
    .registers 1
    const/4 v0, 0
    sput-object v0, Ljava/lang/Integer;->TYPE:Ljava/lang/Class;
    return-void
.end method

.method static privateMethod()V
    .registers 1
    const-class v0, Ljava/lang/String;
    invoke-virtual {v0}, Ljava/lang/Object;->duplicate()Ljava/lang/Object;
    return-void
.end method

.method static privateHandle()V
    .registers 1
    const-method-handle v0, instance-put@Ljava/lang/Class;->descriptor:I
    return-void
.end method

.method static publicHandle()Ljava/lang/String;
    .registers 3
    const-method-handle v0, invoke-static@Ljava/lang/Integer;->toHexString(I)Ljava/lang/String;
    const/16 v1, 255
    invoke-polymorphic {v0, v1}, Ljava/lang/invoke/MethodHandle;->invokeExact([Ljava/lang/Object;)Ljava/lang/Object;, (I)Ljava/lang/String;
    move-result-object v1
    const-method-type v2, (IJ)V
    invoke-virtual {v2}, Ljava/lang/Object;->toString()Ljava/lang/String;
    move-result-object v2
    invoke-virtual {v1, v2}, Ljava/lang/String;->concat(Ljava/lang/String;)Ljava/lang/String;
    move-result-object v1
    return-object v1
.end method

.method static circular()V
    .registers 1
    new-instance v0, LOuroboros;
    return-void
.end method

# This verifies while the proxy's class is missing, since its parameter can then only be null.
.method static asArray(Ljdk/proxy1/$Proxy0;)[I
    .registers 1
    return-object p0
.end method

.method static laterProxy()V
    .registers 1
    const/4 v0, 0
    invoke-static {v0}, Ljava/lang/Intruder;->asArray(Ljdk/proxy1/$Proxy0;)[I
    invoke-static {}, LMimic;->proxy()V
    return-void
.end method

.method static internalThroughInterface()V
    .registers 1
    new-instance v0, LMimic;
    invoke-direct {v0}, LMimic;-><init>()V
    invoke-interface {v0}, LOpening;->member()Lseaglass/Member;
    return-void
.end method
