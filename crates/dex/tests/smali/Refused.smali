# Methods that the verifier must refuse. The comment above each has part of its reason.

.class public LRefused;
.super Ljava/lang/Object;

.field number:I

# throws java.lang.VerifyError: v0 holds a 32-bit constant, where a reference is needed
.method static numberAsReference()Ljava/lang/Object;
    .registers 1
    const/16 v0, 0x1000
    return-object v0
.end method

# throws java.lang.VerifyError: v0 holds Ljava/lang/String;, where an int is needed
.method static referenceAsNumber()I
    .registers 1
    const-string v0, "text"
    return v0
.end method

# throws java.lang.VerifyError: v0 holds no usable value
.method static numberOrReference()Ljava/lang/Object;
    .registers 2
    const-string v0, "text"
    instance-of v1, v0, [I
    if-eqz v1, :done
    const/4 v0, 1
    :done
    return-object v0
.end method

# throws java.lang.VerifyError: v0 holds no usable value
.method static changedByALoop()V
    .registers 2
    const-string v0, "text"
    :again
    invoke-virtual {v0}, Ljava/lang/String;->length()I
    move-result v0
    goto :again
.end method

# throws java.lang.VerifyError: v0 holds no usable value
.method static neverWritten()I
    .registers 1
    return v0
.end method

# throws java.lang.VerifyError: v0 holds an int, where a float is needed
.method static intAsFloat()F
    .registers 1
    const/4 v0, 1
    neg-int v0, v0
    return v0
.end method

# throws java.lang.VerifyError: v1 holds a 32-bit constant, where the second half
.method static brokenPair()J
    .registers 2
    const-wide/16 v0, 1
    const/4 v1, 1
    return-wide v0
.end method

# throws java.lang.VerifyError: v1 holds half of a wide value
.method static halfOfAPair()I
    .registers 2
    const-wide/16 v0, 1
    return v1
.end method

# throws java.lang.VerifyError: a register that its method lacks
.method static pairPastTheEnd()V
    .registers 1
    const-wide/16 v0, 1
    return-void
.end method

# throws java.lang.VerifyError: are not neighbours
.method static scatteredPair()V
    .registers 4
    const-wide/16 v0, 1
    const-wide/16 v2, 1
    invoke-static {v0, v3}, Ljava/lang/Long;->signum(J)I
    return-void
.end method

# throws java.lang.VerifyError: do not fit its prototype
.method static tooFewArguments()V
    .registers 1
    invoke-static {}, Ljava/lang/Integer;->signum(I)I
    return-void
.end method

# throws java.lang.VerifyError: v0 holds Ljava/lang/String;, where LRefused; is needed
.method static fieldOfAnotherClass()I
    .registers 1
    const-string v0, "text"
    iget v0, v0, LRefused;->number:I
    return v0
.end method

# throws java.lang.VerifyError: does not fit the type of
.method static fieldOfAnotherKind()V
    .registers 1
    const/4 v0, 0
    iget-object v0, v0, LRefused;->number:I
    return-void
.end method

# throws java.lang.VerifyError: where Ljava/lang/Integer; is needed
.method static receiverOfAnotherClass()V
    .registers 1
    const-string v0, "text"
    invoke-virtual {v0}, Ljava/lang/Integer;->intValue()I
    return-void
.end method

# throws java.lang.VerifyError: where Ljava/lang/String; is needed
.method static interfaceAsClass()Ljava/lang/String;
    .registers 1
    const-string v0, "text"
    check-cast v0, Ljava/lang/CharSequence;
    return-object v0
.end method

# throws java.lang.VerifyError: v0 holds Ljava/lang/Object;, where Ljava/lang/String; is needed
.method static mergedIsWider()Ljava/lang/String;
    .registers 2
    const-string v0, "text"
    instance-of v1, v0, [I
    if-eqz v1, :done
    const-class v0, [I
    :done
    return-object v0
.end method

# throws java.lang.VerifyError: where an array is needed
.method static failedTestNarrowsNothing()I
    .registers 2
    const-string v0, "text"
    check-cast v0, Ljava/lang/Object;
    instance-of v1, v0, [I
    if-nez v1, :done
    array-length v1, v0
    :done
    return v1
.end method

# throws java.lang.VerifyError: an array of the instruction's kind
.method static intsAsReferences()V
    .registers 2
    const/4 v1, 1
    new-array v0, v1, [I
    aget-object v0, v0, v1
    return-void
.end method

# throws java.lang.VerifyError: an array of the instruction's kind
.method static bytesAsLongs()V
    .registers 3
    const/4 v2, 1
    new-array v0, v2, [B
    aget-wide v0, v0, v2
    return-void
.end method

# throws java.lang.VerifyError: v0 holds [I, where [Ljava/lang/Cloneable; is needed
.method static intsAsInterfaces()[Ljava/lang/Cloneable;
    .registers 1
    const/4 v0, 1
    new-array v0, v0, [I
    return-object v0
.end method

# throws java.lang.VerifyError: an array of 4-byte numbers
.method static dataInReferences()V
    .registers 1
    const/4 v0, 1
    new-array v0, v0, [Ljava/lang/Object;
    fill-array-data v0, :data
    return-void
    :data
    .array-data 4
    4096
    .end array-data
.end method

# throws java.lang.VerifyError: where Ljava/lang/Integer; is needed
.method static elementOfAnotherClass()V
    .registers 1
    const-string v0, "text"
    filled-new-array {v0}, [Ljava/lang/Integer;
    return-void
.end method

# throws java.lang.VerifyError: where Ljava/lang/Throwable; is needed
.method static throwsAString()V
    .registers 1
    const-string v0, "text"
    throw v0
.end method

# throws java.lang.VerifyError: v0 holds an uninitialized object
.method static uninitializedResult()Ljava/lang/Object;
    .registers 1
    new-instance v0, Ljava/lang/Object;
    return-object v0
.end method

# throws java.lang.VerifyError: v0 holds an uninitialized object
.method static uninitializedInAHandler()Ljava/lang/Object;
    .registers 1
    new-instance v0, Ljava/lang/Object;
    :start
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    :end
    return-object v0
    :handler
    return-object v0
    .catchall {:start .. :end} :handler
.end method

# throws java.lang.VerifyError: v1 holds no usable value
.method static uninitializedFromAnEarlierTurn()Ljava/lang/Object;
    .registers 2
    const/4 v1, 0
    :again
    new-instance v0, Ljava/lang/Object;
    if-nez v1, :done
    move-object v1, v0
    goto :again
    :done
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    return-object v1
.end method

# throws java.lang.VerifyError: where an uninitialized object is needed
.method static constructedTwice()V
    .registers 1
    const-string v0, "text"
    invoke-direct {v0}, Ljava/lang/String;-><init>()V
    return-void
.end method

# throws java.lang.VerifyError: cannot initialize Ljava/lang/String;
.method static libraryConstructorSkipped()V
    .registers 1
    new-instance v0, Ljava/lang/String;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method constructor <init>()V
    .registers 1
    return-void
.end method

# throws java.lang.VerifyError: a constructor returns without having called another
.method static constructorCallsNone()V
    .registers 1
    new-instance v0, LRefused;
    invoke-direct {v0}, LRefused;-><init>()V
    return-void
.end method

# throws java.lang.VerifyError: does not follow a call
.method static strayResult()I
    .registers 1
    const/4 v0, 0
    move-result v0
    return v0
.end method

# throws java.lang.VerifyError: does not fit the result of the call
.method static resultOfAnotherKind()V
    .registers 1
    const-string v0, "text"
    invoke-virtual {v0}, Ljava/lang/String;->length()I
    move-result-object v0
    return-void
.end method

# throws java.lang.VerifyError: reached without an exception
.method static strayException()V
    .registers 1
    move-exception v0
    return-void
.end method

# throws java.lang.VerifyError: does not fit the method's result
.method static returnsNothing()I
    .registers 1
    return-void
.end method

# throws java.lang.VerifyError: runs past the end
.method static fallsOffTheEnd()V
    .registers 1
    const/4 v0, 0
.end method

# throws java.lang.VerifyError: runs into a payload
.method static fallsIntoData()V
    .registers 1
    const/4 v0, 0
    fill-array-data v0, :data
    :data
    .array-data 1
    1t
    .end array-data
.end method
