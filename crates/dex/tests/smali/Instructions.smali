# Code that javac and D8 would not write. The comment above a method says what calling it does.

.class public LInstructions;
.super Ljava/lang/Object;

.field static volatile narrow:B
.field static volatile wide:D
.field number:I

.method static same(I)I
    .registers 1
    return p0
.end method

.method static same(J)J
    .registers 2
    return-wide p0
.end method

.method static same(F)F
    .registers 1
    return p0
.end method

.method static same(Ljava/lang/Object;)Ljava/lang/Object;
    .registers 1
    return-object p0
.end method

# gives Int(1065353217)
.method static oneConstantAsIntAndFloat()I
    .registers 3
    const v0, 0x3f800000
    float-to-int v1, v0
    add-int/2addr v1, v0
    return v1
.end method

# gives Float(2.0)
.method static constantsMergeBeforeTheirTypeIsKnown()F
    .registers 3
    const/4 v1, 0
    invoke-static {v1}, LInstructions;->same(I)I
    move-result v1
    const v0, 0x3f800000
    if-nez v1, :done
    const v0, 0x40000000
    :done
    move v2, v0
    return v2
.end method

# gives Double(3.0)
.method static wideConstantEntersALoop()D
    .registers 6
    const-wide/16 v0, 0
    const-wide/high16 v2, 0x3ff0000000000000L
    const/4 v4, 3
    :again
    add-double/2addr v0, v2
    add-int/lit8 v4, v4, -1
    if-gtz v4, :again
    return-wide v0
.end method

# gives Null
.method static zeroIsBothIntAndNull()Ljava/lang/Object;
    .registers 2
    const/4 v0, 0
    move v1, v0
    invoke-static {v1}, LInstructions;->same(I)I
    move-result v1
    if-eqz v1, :done
    const-string v0, "text"
    :done
    return-object v0
.end method

# gives Long(81985529216486895)
.method static overlappingWideMove()J
    .registers 3
    const-wide v0, 0x123456789abcdefL
    move-wide v1, v0
    return-wide v1
.end method

# gives Int(7)
.method static highRegisters()I
    .registers 300
    const/4 v0, 7
    move/16 v299, v0
    invoke-static/range {v299 .. v299}, LInstructions;->same(I)I
    move-result v255
    move/from16 v1, v255
    return v1
.end method

# gives Int(-2147483648)
.method static leastIntOverMinusOne()I
    .registers 3
    const/high16 v0, 0x80000000
    const/4 v1, -1
    invoke-static {v0}, LInstructions;->same(I)I
    move-result v0
    invoke-static {v1}, LInstructions;->same(I)I
    move-result v1
    div-int v2, v0, v1
    rem-int/2addr v0, v1
    add-int/2addr v2, v0
    return v2
.end method

# gives Long(-9223372036854775808)
.method static leastLongOverMinusOne()J
    .registers 4
    const-wide/high16 v0, 0x8000000000000000L
    const-wide/16 v2, -1
    invoke-static {v2, v3}, LInstructions;->same(J)J
    move-result-wide v2
    div-long/2addr v0, v2
    return-wide v0
.end method

# throws java.lang.ArithmeticException: / by zero
.method static literalZeroDivisor()I
    .registers 1
    const/4 v0, 1
    rem-int/lit8 v0, v0, 0
    return v0
.end method

# gives Float(-1.5)
.method static floatRemainder()F
    .registers 2
    const v0, -7.5f
    const v1, 2.0f
    invoke-static {v0}, LInstructions;->same(F)F
    move-result v0
    rem-float/2addr v0, v1
    return v0
.end method

# gives Long(8589934592)
.method static shiftCountsWrap()J
    .registers 3
    const-wide/16 v0, 1
    const/16 v2, 97
    invoke-static {v2}, LInstructions;->same(I)I
    move-result v2
    shl-long/2addr v0, v2
    return-wide v0
.end method

# gives Int(-8)
.method static reverseSubtractionAndNot()I
    .registers 1
    const/4 v0, 3
    invoke-static {v0}, LInstructions;->same(I)I
    move-result v0
    rsub-int v0, v0, 10
    not-int v0, v0
    return v0
.end method

# gives Int(2147483647)
.method static conversionsSaturate()I
    .registers 2
    const v0, 1e20f
    invoke-static {v0}, LInstructions;->same(F)F
    move-result v0
    const v1, 0x7fc00000
    invoke-static {v1}, LInstructions;->same(F)F
    move-result v1
    float-to-int v0, v0
    float-to-int v1, v1
    add-int/2addr v0, v1
    return v0
.end method

# A bit is set for each branch that a NaN does not take.
# gives Int(2393)
.method static branchesOnNaN()I
    .registers 4
    const/4 v3, 0
    const v0, 0x7fc00000
    invoke-static {v0}, LInstructions;->same(F)F
    move-result v0
    const v1, 1.0f
    cmpl-float v2, v0, v1
    if-eqz v2, :cmpl_eqz
    or-int/lit16 v3, v3, 0x1
    :cmpl_eqz
    cmpl-float v2, v0, v1
    if-nez v2, :cmpl_nez
    or-int/lit16 v3, v3, 0x2
    :cmpl_nez
    cmpl-float v2, v0, v1
    if-ltz v2, :cmpl_ltz
    or-int/lit16 v3, v3, 0x4
    :cmpl_ltz
    cmpl-float v2, v0, v1
    if-gez v2, :cmpl_gez
    or-int/lit16 v3, v3, 0x8
    :cmpl_gez
    cmpl-float v2, v0, v1
    if-gtz v2, :cmpl_gtz
    or-int/lit16 v3, v3, 0x10
    :cmpl_gtz
    cmpl-float v2, v0, v1
    if-lez v2, :cmpl_lez
    or-int/lit16 v3, v3, 0x20
    :cmpl_lez
    cmpg-float v2, v0, v1
    if-eqz v2, :cmpg_eqz
    or-int/lit16 v3, v3, 0x40
    :cmpg_eqz
    cmpg-float v2, v0, v1
    if-nez v2, :cmpg_nez
    or-int/lit16 v3, v3, 0x80
    :cmpg_nez
    cmpg-float v2, v0, v1
    if-ltz v2, :cmpg_ltz
    or-int/lit16 v3, v3, 0x100
    :cmpg_ltz
    cmpg-float v2, v0, v1
    if-gez v2, :cmpg_gez
    or-int/lit16 v3, v3, 0x200
    :cmpg_gez
    cmpg-float v2, v0, v1
    if-gtz v2, :cmpg_gtz
    or-int/lit16 v3, v3, 0x400
    :cmpg_gtz
    cmpg-float v2, v0, v1
    if-lez v2, :cmpg_lez
    or-int/lit16 v3, v3, 0x800
    :cmpg_lez
    return v3
.end method

# gives Int(-2)
.method static comparisonsOfNaN()I
    .registers 4
    const v0, 0x7fc00000
    invoke-static {v0}, LInstructions;->same(F)F
    move-result v0
    cmpl-float v1, v0, v0
    cmpg-float v2, v0, v0
    sub-int/2addr v1, v2
    return v1
.end method

.method static sparse(I)I
    .registers 2
    sparse-switch p0, :cases
    const/4 v0, 0
    return v0
    :one
    const/4 v0, 1
    return v0
    :two
    const/4 v0, 2
    return v0
    :cases
    .sparse-switch
    -0x80000000 -> :one
    -2 -> :two
    0 -> :one
    1 -> :two
    2 -> :one
    4 -> :two
    1000 -> :one
    0x7fffffff -> :two
    .end sparse-switch
.end method

# gives Int(2102201)
.method static sparseSwitch()I
    .registers 2
    const/4 v0, 0
    const v1, 0x7fffffff
    invoke-static {v1}, LInstructions;->sparse(I)I
    move-result v1
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, v1
    const v1, -0x80000000
    invoke-static {v1}, LInstructions;->sparse(I)I
    move-result v1
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, v1
    const v1, 3
    invoke-static {v1}, LInstructions;->sparse(I)I
    move-result v1
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, v1
    const v1, 4
    invoke-static {v1}, LInstructions;->sparse(I)I
    move-result v1
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, v1
    const v1, -2
    invoke-static {v1}, LInstructions;->sparse(I)I
    move-result v1
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, v1
    const v1, 999
    invoke-static {v1}, LInstructions;->sparse(I)I
    move-result v1
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, v1
    const v1, 1000
    invoke-static {v1}, LInstructions;->sparse(I)I
    move-result v1
    mul-int/lit8 v0, v0, 10
    add-int/2addr v0, v1
    return v0
.end method

# gives Int(1)
.method static emptySwitch()I
    .registers 1
    const/4 v0, 1
    packed-switch v0, :cases
    return v0
    :cases
    .packed-switch 0
    .end packed-switch
.end method

# gives Int(30001)
.method static loopWithTwoEntries()I
    .registers 4
    const/4 v0, 0
    const/16 v1, 10000
    const/4 v2, 1
    invoke-static {v2}, LInstructions;->same(I)I
    move-result v2
    if-nez v2, :second
    :first
    add-int/lit8 v0, v0, 2
    :second
    add-int/lit8 v0, v0, 1
    add-int/lit8 v1, v1, -1
    if-gez v1, :first
    return v0
.end method

# gives Int(64000)
.method static nestedLoops()I
    .registers 5
    const/4 v0, 0
    const/16 v4, 40
    const/4 v1, 0
    :outer
    const/4 v2, 0
    :middle
    const/4 v3, 0
    :inner
    add-int/lit8 v0, v0, 1
    add-int/lit8 v3, v3, 1
    if-lt v3, v4, :inner
    add-int/lit8 v2, v2, 1
    if-lt v2, v4, :middle
    add-int/lit8 v1, v1, 1
    if-lt v1, v4, :outer
    return v0
.end method

# gives Int(5)
.method static handlerSeesTheOldValue()I
    .registers 3
    const/4 v0, 5
    const/4 v1, 0
    invoke-static {v1}, LInstructions;->same(I)I
    move-result v1
    :start
    div-int v0, v0, v1
    :end
    const/4 v0, 0
    :handler
    return v0
    .catchall {:start .. :end} :handler
.end method

# gives Int(0)
.method static handlerCoversItself()I
    .registers 3
    const/4 v0, 4
    const/4 v2, 0
    :start
    throw v2
    :handler
    move-exception v1
    add-int/lit8 v0, v0, -1
    if-eqz v0, :end
    throw v1
    :end
    return v0
    .catch Ljava/lang/NullPointerException; {:start .. :end} :handler
.end method

# gives Int(2)
.method static missingClassCatchesNothing()I
    .registers 2
    const/4 v0, 0
    :start
    array-length v0, v0
    :end
    return v0
    :missing
    move-exception v1
    const/4 v0, 1
    return v0
    :any
    const/4 v0, 2
    return v0
    .catch Lno/Such; {:start .. :end} :missing
    .catchall {:start .. :end} :any
.end method

# throws java.lang.ArrayIndexOutOfBoundsException: Index -1 out of bounds for length 2
.method static indexIsNamed()I
    .registers 3
    const/4 v0, 2
    new-array v0, v0, [I
    const/4 v1, -1
    invoke-static {v1}, LInstructions;->same(I)I
    move-result v1
    aget v0, v0, v1
    return v0
.end method

# throws java.lang.NegativeArraySizeException: -3
.method static negativeLength()V
    .registers 1
    const/4 v0, -3
    new-array v0, v0, [J
    return-void
.end method

# throws java.lang.ClassCastException: java.lang.String cannot be cast to class java.lang.Integer
.method static castIsNamed()V
    .registers 1
    const-string v0, "text"
    invoke-static {v0}, LInstructions;->same(Ljava/lang/Object;)Ljava/lang/Object;
    move-result-object v0
    check-cast v0, Ljava/lang/Integer;
    return-void
.end method

# throws java.lang.ArrayStoreException: java.lang.String
.method static storeIsChecked()V
    .registers 3
    const/4 v0, 1
    new-array v0, v0, [Ljava/lang/Runnable;
    const/4 v1, 0
    const-string v2, "text"
    aput-object v2, v0, v1
    return-void
.end method

# gives Int(-56)
.method static narrowStoresCut()I
    .registers 3
    const/4 v0, 1
    new-array v0, v0, [B
    const/4 v1, 0
    const/16 v2, 0x1c8
    aput-byte v2, v0, v1
    aget-byte v2, v0, v1
    return v2
.end method

# gives Int(-2)
.method static shortDataFillsTheStart()I
    .registers 3
    const/4 v0, 3
    new-array v0, v0, [S
    fill-array-data v0, :data
    const/4 v1, 1
    aget-short v2, v0, v1
    const/4 v1, 2
    aget-short v1, v0, v1
    add-int/2addr v2, v1
    return v2
    :data
    .array-data 2
    1s -2s
    .end array-data
.end method

# throws java.lang.ArrayIndexOutOfBoundsException
.method static longDataDoesNotFit()V
    .registers 1
    const/4 v0, 1
    new-array v0, v0, [I
    fill-array-data v0, :data
    return-void
    :data
    .array-data 4
    1 2
    .end array-data
.end method

# gives Int(6)
.method static filledArray()I
    .registers 3
    const/4 v0, 4
    const/4 v1, 5
    const/4 v2, 6
    filled-new-array/range {v0 .. v2}, [I
    move-result-object v0
    const/4 v1, 2
    aget v0, v0, v1
    return v0
.end method

# throws java.lang.NullPointerException
.method static elementOfNull()F
    .registers 2
    const/4 v0, 0
    aget v1, v0, v0
    return v1
.end method

# gives Int(4)
.method static testStandsForACast()I
    .registers 2
    const-string v0, "text"
    invoke-static {v0}, LInstructions;->same(Ljava/lang/Object;)Ljava/lang/Object;
    move-result-object v0
    instance-of v1, v0, Ljava/lang/String;
    if-eqz v1, :done
    invoke-virtual {v0}, Ljava/lang/String;->length()I
    move-result v1
    :done
    return v1
.end method

# throws java.lang.IncompatibleClassChangeError
.method static interfaceIsCheckedByTheCall()V
    .registers 1
    const-string v0, "text"
    invoke-interface {v0}, Ljava/lang/Runnable;->run()V
    return-void
.end method

# throws java.lang.IllegalMonitorStateException
.method static exitWithoutEntry()V
    .registers 1
    const-string v0, "lock"
    monitor-enter v0
    monitor-enter v0
    monitor-exit v0
    monitor-exit v0
    monitor-exit v0
    return-void
.end method

# gives Int(1)
.method static missingClassIsNotReached()I
    .registers 2
    const/4 v0, 1
    invoke-static {v0}, LInstructions;->same(I)I
    move-result v0
    if-nez v0, :done
    new-instance v1, Lno/Such;
    invoke-direct {v1}, Lno/Such;-><init>()V
    invoke-virtual {v1}, Lno/Such;->count()I
    move-result v0
    :done
    return v0
.end method

.method static launder(Lno/Such;)[I
    .registers 1
    return-object p0
.end method

# throws java.lang.NoClassDefFoundError: no.Such
.method static missingClassLaundersNothing()[I
    .registers 1
    const-string v0, "text"
    invoke-static {v0}, LInstructions;->launder(Lno/Such;)[I
    move-result-object v0
    return-object v0
.end method

# gives Double(-1.5)
.method static volatileFields()D
    .registers 4
    const-wide v0, 1.5
    sput-wide v0, LInstructions;->wide:D
    const/4 v2, -1
    sput-byte v2, LInstructions;->narrow:B
    sget-wide v0, LInstructions;->wide:D
    sget-byte v2, LInstructions;->narrow:B
    int-to-double v2, v2
    mul-double/2addr v0, v2
    return-wide v0
.end method

# gives Int(9)
.method static constructorIsSkipped()I
    .registers 3
    new-instance v0, LInstructions;
    move-object v1, v0
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    const/16 v2, 9
    iput v2, v1, LInstructions;->number:I
    iget v2, v0, LInstructions;->number:I
    return v2
.end method
